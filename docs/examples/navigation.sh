#!/usr/bin/env bash
# Checks the navigation of every level. Usage: ci/navigation.sh [--update]
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."
levels=(levels/*.{glb,gltf,fbx,dae,obj,ply,stl,map,bsp})
method=polygon # the one that levels/bake.toml selects

if [[ ${1:-} == --update ]]; then
  bake --each "${levels[@]}"
  exec bake compare "${levels[@]}" --method $method --save levels/baseline.json
fi
mkdir -p reports
rm -f reports/summary.md reports/junit.xml
bake compare "${levels[@]}" --method $method --verify --baseline levels/baseline.json \
  --markdown reports/summary.md --junit reports/junit.xml
