"""The noun classifiers. Plain Python over arrays: nothing here needs a database."""
