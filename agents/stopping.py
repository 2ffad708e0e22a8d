class Stopped(Exception):
    """A playbook or watcher cannot go on. Its text is for the employee."""
