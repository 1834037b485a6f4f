// Keep random ids for this browser and this tab, so that a refresh finds the student's training.
export default function ({ data, setTriggerValue }) {
  try {
    const ids = [localStorage, sessionStorage].map((storage, index) => {
      if (!/^[0-9a-f]{32}$/.test(storage.getItem("ai-lab-student"))) storage.setItem("ai-lab-student", data.split("/")[index]);
      return storage.getItem("ai-lab-student");
    });
    if (ids.join("/") !== data) setTriggerValue("kept", ids.join("/"));
  } catch {} // storage is blocked: the ids then last as long as the session
}
