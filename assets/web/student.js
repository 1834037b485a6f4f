// Keep a random id in this browser, so that a refresh finds the student's training again.
export default function ({ data, setTriggerValue }) {
  try {
    const kept = localStorage.getItem("ai-lab-student");
    if (!/^[0-9a-f]{32}$/.test(kept)) localStorage.setItem("ai-lab-student", data);
    else if (kept !== data) setTriggerValue("kept", kept);
  } catch {} // storage is blocked: the id then lasts as long as the session
}
