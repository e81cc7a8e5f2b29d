/** Pixels that a press may wander and still be a click. */
const SLACK = 4;

/** @typedef {(x: number, y: number) => void} Handler Takes CSS pixels from the top left of the canvas. */

/**
 * Tells clicks from the drags that move the camera. Enter is a click in the middle.
 * @param {HTMLCanvasElement} canvas @param {{onClick: Handler, onDoubleClick: Handler}} handlers
 */
export function bindPointer(canvas, { onClick, onDoubleClick }) {
  let pressed = { x: 0, y: 0 };
  let dragged = false;
  canvas.addEventListener("pointerdown", ({ clientX, clientY }) => {
    pressed = { x: clientX, y: clientY };
    dragged = false;
  });
  canvas.addEventListener("pointermove", ({ clientX, clientY, buttons }) => {
    dragged ||= buttons !== 0 && Math.hypot(clientX - pressed.x, clientY - pressed.y) > SLACK;
  });
  canvas.addEventListener("click", ({ offsetX, offsetY, detail }) => {
    // After a double click the view has moved, so a third would pick something that was never aimed at.
    if (!dragged && detail <= 2) (detail === 2 ? onDoubleClick : onClick)(offsetX, offsetY);
  });
  canvas.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") onClick(canvas.clientWidth / 2, canvas.clientHeight / 2);
  });
}
