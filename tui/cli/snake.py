import typer

app = typer.Typer(name="snake")
