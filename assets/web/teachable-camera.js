// A live camera. A tap takes one picture, and holding takes one after another.
const MAX_BURST = 30;

export default function ({ parentElement, data, setTriggerValue }) {
  const box = parentElement.querySelector(".box");
  const [video, shutter, power, remark] = ["video", ".shutter", ".power", "p"].map((selector) =>
    box.querySelector(selector),
  );
  const show = () => {
    video.hidden = shutter.hidden = flip.hidden = !video.srcObject;
    power.textContent = video.srcObject ? data.words.off : data.words.on;
    if (!box.timer) shutter.textContent = data.words.shutter;
  };
  const stop = () => {
    video.srcObject?.getTracks().forEach((track) => track.stop());
    video.srcObject = null;
  };
  const start = async () => {
    stop();
    try {
      const wanted = { facingMode: box.front ? "user" : "environment" };
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
      remark.textContent = "";
      if (!box.isConnected) stop();
    } catch {
      remark.textContent = data.words.refused;
    }
    show();
  };
  const snap = () => {
    const side = Math.min(video.videoWidth, video.videoHeight);
    if (!side || box.burst.length >= MAX_BURST) return;
    const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
    const [x, y] = [(video.videoWidth - side) / 2, (video.videoHeight - side) / 2];
    canvas.getContext("2d").drawImage(video, x, y, side, side, 0, 0, 256, 256);
    box.burst.push(canvas.toDataURL("image/jpeg", 0.92).split(",")[1]);
    if (data.live) send();
    else shutter.textContent = `+ ${box.burst.length}`;
  };
  const send = () => box.burst.length && setTriggerValue("shots", box.burst.splice(0));
  const press = () => {
    if (box.timer) return;
    box.timer = setInterval(snap, data.live ? 700 : 300);
    snap();
  };
  const release = () => {
    box.timer = clearInterval(box.timer);
    send();
    show();
  };

  const flip = box.querySelector(".flip");
  box.burst ??= [];
  flip.textContent = data.words.flip;
  flip.onclick = () => ((box.front = !box.front), start());
  power.onclick = () => (video.srcObject ? (stop(), show()) : start());
  shutter.onpointerdown = press;
  shutter.onkeydown = (event) => [" ", "Enter"].includes(event.key) && press();
  shutter.onpointerup = shutter.onpointerleave = shutter.onpointercancel = release;
  shutter.onkeyup = shutter.onblur = release;
  shutter.oncontextmenu = (event) => event.preventDefault();
  power.hidden = !navigator.mediaDevices; // browsers allow it only on HTTPS or localhost
  if (power.hidden) remark.textContent = data.words.insecure;
  show();
  return () =>
    setTimeout(() => {
      if (box.isConnected) return;
      clearInterval(box.timer);
      stop();
    });
}
