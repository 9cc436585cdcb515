"""Decision diagrams (MDDs): layered graphs whose paths are the tuples that a constraint allows.

`layers` builds and minimises one, `joint` builds one for several primitives at once, and
`supports` finds the literals that lie on a path and explains those that do not.
"""
