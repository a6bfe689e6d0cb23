"""The equity calculator: the chances of any hand or range against any other."""
