/** @import {Network} from "../model/network.js" */
/** @import {Settings} from "../settings.js" */
import { cssColour, EXPOSURE_RAMP, NO_EXPOSURE } from "../render/palette.js";
import { byId, element, swatch } from "./dom.js";

/** @param {boolean} someUnknown */
function exposureLegend(someUnknown) {
  const ramp = element("span", { className: "swatch ramp" });
  ramp.style.background = `linear-gradient(to right, ${EXPOSURE_RAMP.map(cssColour).join(", ")})`;
  const scale = element("div", { className: "key" }, ["0%", ramp, "100%"]);
  return someUnknown ? [scale, element("div", { className: "key" }, [swatch(NO_EXPOSURE), "not known"])] : [scale];
}

/**
 * Offers the colourings that the network has data for. One that it lacks gives way to the first.
 * @param {Network} network @param {Settings} settings @param {() => void} onChange
 */
export function bindColouring({ nodes }, settings, onChange) {
  const known = nodes.filter(({ source }) => source.exposure !== undefined).length;
  const choices = ["height", "island", ...(known > 0 ? ["exposure"] : [])];
  const select = byId("colouring", HTMLSelectElement);
  const legend = byId("exposure-legend", HTMLElement);
  select.replaceChildren(...choices.map((choice) => element("option", {}, [choice])));
  legend.replaceChildren(...exposureLegend(known < nodes.length));
  if (choices.includes(settings.colouring)) select.value = settings.colouring;

  const read = () => {
    settings.colouring = select.value;
    legend.hidden = select.value !== "exposure";
  };
  read();
  select.onchange = () => {
    read();
    onChange();
  };
}
