from .data import datasets as datasets
from .data.dataset import Dataset as Dataset
from .data.tables import read_table as read_table
from .models.errors import NotSeparableError as NotSeparableError
from .models.hyperplane import Hyperplane as Hyperplane
from .models.knn import KNN as KNN
from .models.perceptron import Perceptron as Perceptron
from .models.svm import SVM as SVM
