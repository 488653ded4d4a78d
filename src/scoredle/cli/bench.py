"""scoredle bench"""


def bench() -> None:
    """Solve fixed positions on one thread, and count the nodes searched.

    A change to the solver that should not alter the search must keep the count.
    """
    from scoredle.workbench.solutions import run_bench

    nodes = 0
    for position, solution in run_bench():
        print(f"{solution.nodes:>9,}  {solution.best} {solution.total:<5} {position}")
        nodes += solution.nodes
    print(f"Nodes searched: {nodes}")
