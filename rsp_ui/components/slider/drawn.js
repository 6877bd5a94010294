// Tells the other components when a run has ended, and when a lost connection is back.
export default function () {
  document.dispatchEvent(new Event("rsp-drawn"));
  const app = document.querySelector("[data-testid=stApp]");
  const observer = new MutationObserver(() => {
    if (app.dataset.testConnectionState !== "CONNECTED") return;
    document.dispatchEvent(new Event("rsp-connected"));
  });
  observer.observe(app, { attributeFilter: ["data-test-connection-state"] });
  return () => observer.disconnect();
}
