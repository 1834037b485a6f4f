// A class's pictures. Each is a button that deletes it.
export default function ({ parentElement, data, setTriggerValue }) {
  const tiles = data.pictures.map(({ id, source, held }, index) => {
    const tile = document.createElement("button");
    tile.className = held ? "tile held" : "tile";
    tile.ariaLabel = `${data.remove} ${index + 1}`;
    tile.append(Object.assign(new Image(), { src: source, alt: "" }));
    tile.onclick = () => setTriggerValue("removed", id);
    return tile;
  });
  parentElement.querySelector(".box").replaceChildren(...tiles);
}
