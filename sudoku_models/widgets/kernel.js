// The line to Python. Every message gets a reply, so silence means that the kernel is away.

// In milliseconds: how long silence is put up with, and the pause before asking again.
const SILENCE = 2000, PAUSE = 100;
const KEPT = "Your work is kept as far as its last answer: run this cell again to carry on. Copy spec still works.";

export class Kernel {
  // `onAway` is told why the kernel does not answer, or "" once it does.
  constructor(model, onReply, onAway) {
    Object.assign(this, { model, onAway });
    model.on("msg:custom", reply => {
      clearTimeout(this.silence);
      this.silence = null;
      onAway("");
      onReply(reply);
      this.pollIfBusy();
    });
    // Jupyter says this when a kernel is restarted or shut down.
    model.on("comm_live_update", () => this.send({ do: "poll" }));
  }

  send(message) {
    this.silence ??= setTimeout(() => this.onAway(`The kernel is busy, or it is gone. ${KEPT}`), SILENCE);
    try {
      this.model.send(message);
    } catch {
      this.onAway(`The kernel is gone. ${KEPT}`);
    }
  }

  pollIfBusy() {
    clearTimeout(this.poll);
    if (this.model.get("_view").tone === "busy") this.poll = setTimeout(() => this.send({ do: "poll" }), PAUSE);
  }
}
