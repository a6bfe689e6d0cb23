from django.apps import AppConfig


class SolverConfig(AppConfig):
    name = "sidepot.web.study.solver"

    def ready(self) -> None:
        from sidepot.web.people.accounts.absence import traces
        from sidepot.web.study.solver.models import Piece

        traces.plentiful(lambda user: Piece.objects.filter(solve__user=user), batch=10)
