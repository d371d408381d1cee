import typer

app = typer.Typer(name="24")
