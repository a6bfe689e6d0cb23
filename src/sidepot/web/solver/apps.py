from django.apps import AppConfig


class SolverConfig(AppConfig):
    name = "sidepot.web.solver"

    def ready(self) -> None:
        from sidepot.web.accounts import traces
        from sidepot.web.solver.models import Piece

        traces.plentiful(lambda user: Piece.objects.filter(solve__user=user), batch=10)
