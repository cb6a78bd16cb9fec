// Dragging a free point. The server moves the figure, a frame at a time.

import * as canvas from "./canvas.js";
import { litSubject } from "./facts.js";
import { tell } from "./notices.js";
import { ask } from "./server.js";
import * as sketch from "./sketch.js";

export class Drag {
  /** @type {Place | null} */
  #to = null;
  #isOver = false;
  #wake = () => {};

  /** @param {string} point */
  constructor(point) {
    for (const runs of canvas.loci.values()) runs.push([]);
    sketch.drag(async (move) => {
      while (this.#to || !this.#isOver) {
        const to = this.#to;
        this.#to = null;
        if (!to) {
          await new Promise((resolve) => {
            this.#wake = () => resolve(null);
          });
          continue;
        }
        const frame = await ask("drag", { ...sketch.seen(), point, to, subject: litSubject() });
        move(frame.places);
        canvas.showMoving(frame.picture);
        canvas.show("light", frame.light);
        tell(frame.hindrance && `The figure stops here. Further on, ${frame.hindrance}.`);
      }
    });
  }

  /** Places that come faster than the frames are passed over. @param {Place} pixel */
  moveTo(pixel) {
    this.#to = canvas.placeAt(pixel);
    this.#wake();
  }

  end() {
    this.#isOver = true;
    this.#wake();
  }
}
