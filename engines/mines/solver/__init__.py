"""The Minesweeper solver.

docs/solvers/mines.md opens with the glossary whose words this code uses. docs/compiling.md explains `i64`
and `vec`: read them as `int` and `list`.
"""
