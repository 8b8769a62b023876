"""From a velocity field to streamline segments, their measured geometry and their shape vectors.

`domain` makes a flow sampleable, `tracing` follows it, `segments` cuts the lines, `measures` and
`families` say what each piece is, and `encoder` turns its shape into a vector.
"""
