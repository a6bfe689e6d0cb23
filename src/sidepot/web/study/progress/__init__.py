"""How a person is doing: charts, statistics, leaks and records, read from the notepad's sums."""
