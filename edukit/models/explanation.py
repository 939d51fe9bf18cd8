"""One KNN answer, told in a table and in words."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import numpy as np

from .inputs import Floats, Indices, Labels
from .neighbors import Neighbors
from .voting import Election

TABLE_ROWS = 20


@dataclass(frozen=True, eq=False)
class Explanation:
    """Why KNN gives `point` the class `winner`.

    `indices`, `distances`, `labels` and `shares` describe the neighbors, nearest first. There are
    more than K when several lie at `radius`, the K-th distance, and each of those has a fraction
    of a vote as its share. `votes` gives every class's total, weights included, and `tied` lists
    the classes that tie for the top, if any do.
    """

    point: Floats
    indices: Indices
    distances: Floats
    labels: Labels
    shares: Floats
    radius: float
    votes: dict[Any, float]
    winner: Any
    tied: tuple[Any, ...]
    summary: str

    @classmethod
    def of(
        cls, point: Floats, neighbors: Neighbors, k: int, election: Election, classes: Labels
    ) -> Self:
        """Hold the vote among one point's neighbors, and write down what happened."""
        vote = election.vote(neighbors, k)
        voters = np.flatnonzero(vote.shares[0])
        voters = voters[np.lexsort([neighbors.indices[0, voters], neighbors.distances[0, voters]])]
        indices, shares = neighbors.indices[0, voters], vote.shares[0, voters]

        names = classes.tolist()
        votes = dict(zip(names, vote.totals[0].tolist(), strict=True))
        winner = names[vote.winners[0]]
        tied = tuple(classes[vote.leaders[0]].tolist()) if vote.tied[0] else ()

        if not election.by_distance:
            voting = _who_votes(k, shares)
        elif neighbors.distances[0, 0] <= neighbors.rounding[0, 0]:
            voting = "Only points at distance 0 vote"
        else:
            voting = _who_votes(k, shares) + ", weighted by 1/distance"

        if not tied:
            verdict = f"The answer is {winner}."
        elif vote.winners[0] == election.prefer:
            verdict = f"The tie goes to {winner}, the preferred class."
        elif vote.finalists[0].sum() == 1:
            verdict = f"The tie goes to {winner}, the tied class with the nearest point."
        else:
            verdict = f"The distances tie too, so the tie goes to {winner}, first in sorted order."

        return cls(
            point=point,
            indices=indices,
            distances=neighbors.distances[0, voters],
            labels=classes[election.voters.codes[indices]],
            shares=shares,
            radius=float(neighbors.distances[0, k - 1]),
            votes=votes,
            winner=winner,
            tied=tied,
            summary=f"{voting}: {_tally(votes, winner, bool(tied))}. {verdict}",
        )

    def __repr__(self) -> str:
        neighbors = zip(self.indices, self.labels, self.distances, self.shares, strict=True)
        table = [("row", "label", "distance", "share")] + [
            (str(index), str(label), f"{distance:.4g}", str(Fraction(share).limit_denominator()))
            for index, label, distance, share in list(neighbors)[:TABLE_ROWS]
        ]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in table]
        if len(self.indices) > TABLE_ROWS:
            lines.append(f"... and {len(self.indices) - TABLE_ROWS} more")
        return "\n".join([*lines, self.summary])


def _who_votes(k: int, shares: Floats) -> str:
    nearest = "The nearest point votes" if k == 1 else f"The {k} nearest vote"
    sharing = int(np.count_nonzero(shares < 1))
    if not sharing:
        return nearest
    if k == 1:
        return f"{sharing} equally near points share the one vote"
    left = k - (len(shares) - sharing)
    last = "the last vote" if left == 1 else f"{left} votes"
    return f"{nearest}, with {sharing} equally near points sharing {last}"


def _tally(votes: dict[Any, float], winner: Any, tied: bool) -> str:
    """The totals from the top down, with enough digits to show the winner's lead."""
    ranked = sorted(
        (label for label in votes if votes[label]),
        key=lambda label: (label != winner, -votes[label]),
    )
    for digits in range(max(3, len(str(int(votes[winner])))), 17):
        totals = [f"{votes[label]:.{digits}g}" for label in ranked]
        if tied or totals.count(totals[0]) == 1:
            break
    return ", ".join(f"{label} {total}" for label, total in zip(ranked, totals, strict=True))
