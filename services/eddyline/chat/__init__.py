"""A language model that sees segments.

`grounding` gathers facts and glossary entries, `prompts` lays them out around the `projector`'s
rows, an `engine` writes the reply, and `assistant` joins those steps.
"""
