"""Print the tables of docs/performance.md. Run it on a machine that is doing nothing else.

python -m benchmarks [models] [plots] [browser] [growth] [reruns] [waits]
"""

import sys
from importlib import import_module

PARTS = ["models", "plots", "browser", "growth", "reruns", "waits"]


def cost(value: float, unit: str) -> str:
    number = f"{value:,.0f}" if value >= 10 else f"{value:.1f}"
    return number + unit if unit == "×" else f"{number} {unit}"


def main(parts: list[str]) -> None:
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)!r}. Choose from: {', '.join(PARTS)}.")
    if compared := [part for part in parts if part != "waits"]:
        print("| Work | Peer | Ours | Peer's | Ratio | Target |\n|---|---|--:|--:|--:|---|")
    for part in compared:
        for row in import_module(f"benchmarks.{part}").rows():
            work = row.work + (f" ({row.note})" if row.note else "")
            target = (
                f"{row.target:.2g}×, {'met' if row.met else '**missed**'}" if row.target else ""
            )
            costs = f"{cost(row.ours, row.unit)} | {cost(row.theirs, row.unit)}"
            print(f"| {work} | {row.peer} | {costs} | {row.ratio:.1f}× | {target} |", flush=True)
    if "waits" in parts:
        print("\n| Work | Measured |\n|---|--:|")
        for work, measured in import_module("benchmarks.waits").lines():
            print(f"| {work} | {measured} |", flush=True)


main(sys.argv[1:] or PARTS)
