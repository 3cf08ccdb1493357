#!/usr/bin/env bash
# Serves a small instruction model with conda-forge's llama.cpp on port 9931. Needs micromamba and Python.
set -euo pipefail
cd "$(dirname "$0")/../.."
home=.cache/llama

[ -x "$home/server/bin/llama-server" ] || micromamba create -y -q -p "$PWD/$home/server" -c conda-forge 'llama.cpp=*=cpu*'
if [ ! -f "$home/model.gguf" ]; then
  python3 -m venv "$home/python"
  "$home/python/bin/pip" install --quiet gguf huggingface_hub ml_dtypes safetensors
  "$home/python/bin/python" e2e/llama/to_gguf.py HuggingFaceTB/SmolLM2-135M-Instruct "$home/model.part"
  mv "$home/model.part" "$home/model.gguf"
fi
exec "$home/server/bin/llama-server" -m "$home/model.gguf" --alias SmolLM2-135M-Instruct --jinja -c 8192 -np 1 \
  --threads 1 --seed 1 --host 127.0.0.1 --port 9931
