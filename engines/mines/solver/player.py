"""The solver at a real board. It learns of the layout only through the cells that it clicks."""

from engines.mines.grid import COVERED, MINE, cascade, neighbors, numbers
from engines.mines.solver.knowledge import Knowledge, geometry_of
from engines.mines.solver.region import Region
from engines.mines.solver.survey import Survey, deduce


class Player:
    def __init__(self, width: int, height: int, mines: int, faces: bytes) -> None:
        self.around = neighbors(width, height)
        self.faces = faces
        self.shown = bytearray([COVERED]) * len(faces)
        self.knowledge = Knowledge(geometry_of(width, height), mines)
        self.regions: list[Region] = []
        self.clicks: list[int] = []

    def click(self, cell: int) -> bool:
        """Open a cell. False if it is a mine."""
        self.clicks.append(cell)
        if self.faces[cell] == MINE:
            return False
        for opened in cascade(self.around, self.faces, self.shown, cell):
            self.knowledge.open(opened, self.faces[opened])
        return True

    def play_safe_moves(self) -> Survey | None:
        """Play on by logic. Returns the survey of where that ends, or None if the board is cleared."""
        knowledge = self.knowledge
        while True:
            knowledge.propagate()
            if not len(knowledge.safe):
                knowledge.compare()
            if not len(knowledge.safe):
                if not knowledge.unknown_left:
                    return None
                survey = deduce(knowledge, self.regions)
                self.regions = survey.regions
                if knowledge.unknown_left and not len(knowledge.safe):
                    return survey
            self.open_safe_cells()

    def open_safe_cells(self) -> None:
        for cell in self.knowledge.take_safe():
            if self.shown[cell] == COVERED:
                self.click(cell)

    def cleared(self) -> bool:
        """Whether only mines are still covered, proven or not."""
        knowledge = self.knowledge
        return knowledge.unknown_left == knowledge.mines_left and not len(knowledge.safe)


def opened_by_logic(width: int, height: int, mines: list[int], start: int) -> list[int]:
    """The cells that logic alone opens from a safe `start`. It wins if they are all the safe cells."""
    player = Player(width, height, len(mines), numbers(width, height, mines))
    player.click(start)
    player.play_safe_moves()
    return [cell for cell, face in enumerate(player.shown) if face != COVERED]
