// Tells the other components when a run has ended, and when a lost connection is back.
let isBack = false;

export default function ({ setTriggerValue }) {
  document.dispatchEvent(new Event("rsp-drawn"));
  if (isBack) document.dispatchEvent(new Event("rsp-connected"));
  isBack = false;
  const app = document.querySelector("[data-testid=stApp]");
  const observer = new MutationObserver(() => {
    isBack = app.dataset.testConnectionState === "CONNECTED";
    // After a restart or a long break, the server hears no control until it has drawn the page.
    if (isBack) setTriggerValue("back", true);
  });
  observer.observe(app, { attributeFilter: ["data-test-connection-state"] });
  return () => observer.disconnect();
}
