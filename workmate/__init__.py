import gc

# At its default of 700 objects, collecting takes a seventh of each start.
gc.set_threshold(30_000)
