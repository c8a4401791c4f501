"""Holds the program to transformers: the logits that follow three prompts, and 32 greedy tokens after each.

usage: python compare.py PROGRAM [NAME_OR_FOLDER]

It needs `pip install torch transformers`. Only f32 must agree; the figures of the narrower weights are for reading.
"""

import json
import pathlib
import subprocess
import sys
import tempfile

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

TOKENS = 32
TOLERANCE = 1e-3
PROMPTS = [
    "The meaning of life is",
    "Zoë's café in Kraków sells 1,024 crêpes a day 🥞, because",
    # Attention takes more than one tile for this.
    "Spirula is a small squid that lives in the deep ocean. It is rarely seen alive, but its coiled shell is light "
    "and strong, and drifts to tropical beaches all over the world. The shell has chambers that are filled with gas, "
    "which keep the animal upright, with its head hanging down. At night it rises towards the surface, where",
]


def run(program, name, prompt, weights):
    """The program's report, and the line with its speed."""
    with tempfile.TemporaryDirectory() as folder:
        report = pathlib.Path(folder, "report.json")
        options = ["--model", name, "--weights", weights, "--tokens", str(TOKENS), "--report", report]
        done = subprocess.run([program, prompt, *options], capture_output=True, encoding="utf-8")
        if done.returncode != 0:
            sys.exit(done.stderr)
        return json.loads(report.read_text()), done.stderr.splitlines()[-1]


def main(program, name="distilbert/distilgpt2"):
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    agrees = True
    for prompt in PROMPTS:
        inputs = tokenizer(prompt, return_tensors="pt")
        ids = inputs.input_ids[0].tolist()
        with torch.no_grad():
            logits = model(**inputs).logits[0, -1]
            text = model.generate(**inputs, max_new_tokens=TOKENS, do_sample=False, pad_token_id=tokenizer.eos_token_id)
        expected = text[0, len(ids) :].tolist()
        print(f"{prompt[:40]!r}")
        for weights in ["f32", "f16", "int8"]:
            report, speed = run(program, name, prompt, weights)
            error = (torch.tensor(report["logits"]) - logits).abs().max().item()
            matches = [ours == theirs for ours, theirs in zip(report["generated"], expected)]
            same = (matches + [False]).index(False)
            print(f"  {weights:4} logits within {error:.1e}, first {same} of {len(expected)} tokens the same. {speed}")
            if weights == "f32":
                agrees &= report["prompt"] == ids and error <= TOLERANCE and report["generated"] == expected
    sys.exit(0 if agrees else "The program and transformers differ in f32.")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
