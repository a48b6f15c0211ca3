"""DeBERTa's layers, rewritten for one short text with no padding. Only the export runs this.

The library's version scores every piece against 512 relative positions and then picks among them.
This one scores only the distances that the text has, which spares a third of a short pass.
"""

from typing import Any

import torch
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

LONGEST = 256  # word pieces


class _Layer(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, layer: Any, distances: Any) -> None:
        """`distances` has a row for each query's place less its key's, from the lowest up."""
        super().__init__()
        attention = layer.attention.self
        parts = attention.query_proj, attention.key_proj, attention.value_proj
        self.heads = attention.num_attention_heads
        # Three scores are summed: piece with piece, piece with distance, distance with piece.
        self.scale = (3 * attention.attention_head_size) ** -0.5
        self.project = torch.nn.Linear(parts[0].in_features, 3 * parts[0].out_features)
        self.project.weight.data = torch.cat([part.weight for part in parts])
        self.project.bias.data = torch.cat([part.bias for part in parts])
        self.register_buffer("distance_keys", self._by_head(parts[1](distances.flip(0))))
        self.register_buffer("distance_queries", self._by_head(parts[0](distances)))
        self.merge, self.widen, self.narrow = (
            layer.attention.output,
            layer.intermediate,
            layer.output,
        )

    def _by_head(self, rows: Any) -> Any:
        return rows.reshape(len(rows), self.heads, -1).permute(1, 2, 0).contiguous()

    def forward(self, states: Any, length: Any) -> Any:
        size = self.distance_keys.shape[1]
        projected = self.project(states).reshape(-1, 3 * self.heads, int(size)).transpose(0, 1)
        queries, keys, values = projected.split(self.heads)
        present = slice(LONGEST - length, LONGEST + length - 1)
        scores = (
            queries @ keys.transpose(1, 2)
            + self._by_place(queries @ self.distance_keys[..., present], length)
            + self._by_place(keys @ self.distance_queries[..., present], length).transpose(1, 2)
        )
        attended = ((scores * self.scale).softmax(-1) @ values).transpose(0, 1)
        states = self.merge(attended.reshape(1, -1, self.heads * int(size)), states)
        return self.narrow(self.widen(states), states)

    def _by_place(self, by_distance: Any, length: Any) -> Any:
        """Read with rows that are one shorter, each row slides by one: distances become places."""
        flat = by_distance.reshape(self.heads, -1)[:, length - 1 : -1]
        return flat.reshape(self.heads, length, -1)[..., :length]


class Deberta(torch.nn.Module):  # type: ignore[misc]
    """From the word pieces' vectors to the states of the last of `layers`."""

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def __init__(self, model: Any, layers: int) -> None:
        super().__init__()
        encoder = model.encoder
        buckets = make_log_bucket_position(
            torch.arange(1 - LONGEST, LONGEST),
            encoder.position_buckets,
            encoder.max_relative_positions,
        )
        distances = encoder.get_rel_embedding()[buckets.long() + encoder.position_buckets]
        self.norm = model.embeddings.LayerNorm
        self.layers = torch.nn.ModuleList(_Layer(e, distances) for e in encoder.layer[:layers])

    def forward(self, pieces: Any) -> Any:
        states, length = self.norm(pieces), pieces.shape[1]
        for layer in self.layers:
            states = layer(states, length)
        return states
