"""The syntax of Obsidian, MkDocs, MyST, Quarto, GitHub and LaTeX, imported once a page shows some.

A rule reads its syntax and leaves a token whose `meta["write"]` makes the HTML. So things are
numbered in the order in which they show, and the writer needs no list of them.
"""
