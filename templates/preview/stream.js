// Follows the server: fetches its state whenever it says that there is a new one.

/** @import { State } from "./types.js" */
import { setServer } from "./picture.js";

/**
 * @param {(state: State) => void} accept
 * @param {() => void} onStop
 */
export function follow(accept, onStop) {
  /** @type {EventSource | undefined} */
  let events;
  let [isLoading, isBehind] = [false, false];

  /** Fetches one state at a time, and again if there was news meanwhile. */
  async function load() {
    isBehind = true;
    if (isLoading) return;
    [isLoading, isBehind] = [true, false];
    // If the server has gone, the stream of events says so.
    /** @type {State | null} */
    const next = await fetch("/state").then((response) => response.json()).catch(() => null);
    isLoading = false;
    if (next) accept(next);
    if (isBehind) await load();
  }

  /** A browser allows a server only six connections, so a hidden tab gives its own up. */
  function connect() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/events");
    events.addEventListener("message", (event) => {
      setServer(String(event.data));
      void load();
    });
    events.addEventListener("error", onStop);
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
