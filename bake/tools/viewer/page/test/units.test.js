import assert from "node:assert/strict";
import { test } from "node:test";
import { Units } from "../src/model/units.js";

test("values are written in the file's axes and units", () => {
  const units = new Units({ up: "y", unitsPerMetre: 100, toFile: [100, 0, 0, 0, 0, 100, 0, -100, 0] });
  assert.equal(units.position([1, 2, 3.4567]), "100, 345.7, -200");
  assert.equal(units.position([-1e-9, 0, 0]), "0, 0, 0");
  assert.equal(units.length(1.5), "150 units");
  assert.equal(units.height(2), "y = 200");
});

test("a height on an axis that points down is negative", () => {
  assert.equal(new Units({ up: "-z", unitsPerMetre: 1, toFile: [1, 0, 0, 0, -1, 0, 0, 0, -1] }).height(2), "z = -2");
});
