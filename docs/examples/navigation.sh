#!/usr/bin/env bash
# Checks the navigation of every level. Usage: ci/navigation.sh [--update]
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."
levels=(levels/*.{glb,fbx,obj})

if [[ ${1:-} == --update ]]; then
  bake --each "${levels[@]}"
  exec bake compare "${levels[@]}" --method polygon --save levels/baseline.json
fi
mkdir -p reports
bake compare "${levels[@]}" --method polygon --verify --baseline levels/baseline.json \
  --markdown reports/summary.md --junit reports/junit.xml
