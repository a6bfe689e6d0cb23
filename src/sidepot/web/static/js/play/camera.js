// Reading a face card from the camera: a preview, what the server recognised, and the player's confirmation.
import { FACE_NAMES, facePicture } from "../table/pieces.js";

const $ = (id) => document.getElementById(id);
const LONGEST_SIDE = 480;
const BETWEEN_FRAMES_MS = 300;
const PATIENCE_MS = 15000;
const REASONS = {
  NotAllowedError: "The camera was not allowed.",
  NotFoundError: "No camera was found.",
  NotReadableError: "Another program may be using the camera.",
};

export class Camera {
  #turn = 0; // moves on at each opening and closing, so that a late answer is ignored
  #stream = null;
  #face = null;

  /** `onFace(face)` hears the confirmed face, and `onTrouble(why)` why the camera can't be used. */
  constructor({ onFace, onTrouble }) {
    this.onTrouble = onTrouble;
    $("camera").addEventListener("close", () => this.#stream && !$("camera").open && this.close());
    $("camera-confirm").onclick = () => onFace(this.#face);
  }

  async open() {
    if (!isSecureContext) return this.onTrouble("Browsers allow no camera over plain HTTP.");
    if (!navigator.mediaDevices?.getUserMedia) return this.onTrouble("This browser has no camera support.");
    const turn = ++this.#turn;
    let stream;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: "user", width: { ideal: 640 } } });
    } catch (error) {
      return this.#fail(turn, REASONS[error.name] ?? "The camera didn’t start.");
    }
    if (turn !== this.#turn) return release(stream);
    this.#stream = $("camera-view").srcObject = stream;
    stream.getVideoTracks()[0].onended = () => this.#fail(turn, "The camera stopped.");
    this.#show(null);
    $("camera").showModal();
    this.#watch(turn).catch(() => this.#fail(turn, "The camera’s picture couldn’t be read."));
  }

  close() {
    this.#turn++;
    if (this.#stream) release(this.#stream);
    this.#stream = $("camera-view").srcObject = null;
    $("camera").close();
  }

  async #watch(turn) {
    await $("camera-view").play();
    while (turn === this.#turn) {
      const face = await read(await frameOf($("camera-view")));
      // The last face stays, so that the player can put the card down to confirm it.
      if (face && face !== this.#face && turn === this.#turn) this.#show(face);
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_FRAMES_MS));
    }
  }

  #show(face) {
    this.#face = face;
    $("camera-face").hidden = $("camera-confirm").disabled = !face;
    if (face) $("camera-face").src = facePicture(face);
    $("camera-says").textContent = face ? `That’s ${FACE_NAMES[face]}.` : "Looking for a card…";
  }

  #fail(turn, why) {
    if (turn !== this.#turn) return;
    this.close();
    this.onTrouble(why);
  }
}

function release(stream) {
  for (const track of stream.getTracks()) track.stop();
}

function frameOf(video) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const canvas = Object.assign(document.createElement("canvas"), { width: video.videoWidth * scale, height: video.videoHeight * scale });
  canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
}

async function read(frame) {
  const headers = { "X-CSRFToken": document.querySelector(".play").dataset.csrf };
  const response = await fetch($("camera").dataset.url, { method: "POST", headers, body: frame, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(`the frame was refused with ${response.status}`);
  return (await response.json()).face;
}
