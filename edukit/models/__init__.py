"""The classifiers, as scikit-learn estimators. Nothing here draws."""
