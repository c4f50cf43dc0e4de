// Shows each publisher's answer as it arrives. Without this script, the link loads the same at the end of the page.
const ask = document.getElementById("ask");
const live = document.getElementById("live");

ask.addEventListener("click", (event) => {
  event.preventDefault();
  if (ask.ariaDisabled) return;
  ask.ariaDisabled = "true";
  history.replaceState(null, "", ask.href);
  const events = new EventSource(ask.dataset.events);
  const finish = () => {
    events.close();
    ask.ariaDisabled = null;
  };
  events.onmessage = ({ data }) => {
    const { html, done } = JSON.parse(data);
    live.innerHTML = html;
    if (done) finish();
  };
  events.onerror = () => {
    finish();
    location.reload(); // the page itself then says what is wrong
  };
});
