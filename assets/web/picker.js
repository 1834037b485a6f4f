// A photo from a file, a drop, the clipboard or the camera. Gradio provides `element` and `trigger`.
const find = (selector) => element.querySelector(selector);
const [input, video] = [find("input"), find("video")];

function showProblem(name) {
  for (const notice of element.querySelectorAll("[data-problem]")) {
    notice.hidden = notice.dataset.problem !== name;
  }
}

function send(file) {
  if (!file) return;
  if (file.size > Number(find(".picker").dataset.maxBytes)) return showProblem("size");
  showProblem(null);
  const reader = new FileReader();
  reader.onload = () => trigger("upload", { picture: reader.result });
  reader.readAsDataURL(file);
}

function pick(fromCamera) {
  if (fromCamera) input.setAttribute("capture", "environment");
  else input.removeAttribute("capture");
  input.value = ""; // the same file twice is still a change
  input.click();
}

const actions = {
  choose: () => pick(false),
  async camera() {
    // Phones have a better camera app, and plain HTTP has no live camera at all.
    if (!navigator.mediaDevices || matchMedia("(pointer: coarse)").matches) return pick(true);
    actions.cancel();
    try {
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });
      find(".camera").hidden = false;
    } catch {
      showProblem("camera");
    }
  },
  snap() {
    const still = document.createElement("canvas");
    [still.width, still.height] = [video.videoWidth, video.videoHeight];
    still.getContext("2d").drawImage(video, 0, 0);
    still.toBlob(send, "image/jpeg", 0.92);
    actions.cancel();
  },
  cancel() {
    video.srcObject?.getTracks().forEach((track) => track.stop());
    find(".camera").hidden = true;
  },
};

for (const button of element.querySelectorAll("button")) {
  const { action, example } = button.dataset;
  button.onclick = actions[action] ?? (() => (showProblem(null), trigger("upload", { example })));
}
input.onchange = () => send(input.files[0]);
document.onpaste = (event) => send(event.clipboardData.files[0]);
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => (event.preventDefault(), send(event.dataTransfer.files[0]));
