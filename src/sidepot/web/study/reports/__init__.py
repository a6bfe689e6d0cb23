"""Reports across flops: one pair of ranges, solved on a sample of flops in the background."""
