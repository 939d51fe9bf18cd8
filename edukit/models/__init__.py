"""The classifiers of the course. They compute, and draw nothing.

Start with `knn.py`, `perceptron.py`, `hyperplane.py`, `svm.py` and `kernels.py`, which follow the
lessons. The other files check input, solve the SVM's quadratic program, or make grids fast.
"""
