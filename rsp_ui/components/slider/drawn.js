export default function () {
  document.dispatchEvent(new Event("rsp-drawn"));
}
