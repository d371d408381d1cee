import typer

app = typer.Typer(name="mines")
