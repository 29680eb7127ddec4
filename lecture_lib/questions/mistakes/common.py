"""Mistakes that occur in several places. A question puts one in its own terms with `worded`."""

from lecture_lib.checks.authoring import Mistake

ABSOLUTE_FOR_SQUARE = Mistake(
    "absolute-for-square", "Absolute values are added, where squares are due."
)
ALPHA_MISSING = Mistake("alpha-missing", "A term is not multiplied by the learning rate α.")
AXIS_MISSING = Mistake(
    "axis-missing", "The whole table is summed or averaged at once. Is `axis` missing?"
)
BEST_FOLD = Mistake("best-fold", "The best fold is used, where every fold counts.")
BIAS_MISSING = Mistake("bias-missing", "The bias b is left out.")
BIAS_NOT_UPDATED = Mistake("bias-not-updated", "The bias b takes no step.")
BIAS_PENALIZED = Mistake("bias-penalized", "The bias b is penalized. Only the weights should be.")
BIAS_REPEATED = Mistake("bias-repeated", "The term for b is counted once for every feature.")
BROADCAST_ALIGNMENT = Mistake(
    "broadcast-alignment", "Broadcasting aligns a vector with the wrong axis of a table."
)
DATA_FOR_BIAS = Mistake(
    "data-for-bias", "More data is expected to cure bias. It removes only variance."
)
DIFFERENCE_MISSING = Mistake("difference-missing", "A difference between neighbours is left out.")
DIFFERENCE_OF_SQUARES = Mistake(
    "difference-of-squares", "Two values are squared before they are subtracted."
)
DIVIDED_TWICE = Mistake("divided-twice", "A mean is divided again.")
ERROR_ABSOLUTE = Mistake("error-absolute", "The absolute values of the errors are used.")
ERROR_NOT_SQUARED = Mistake("error-not-squared", "The errors are not squared.")
ERROR_REVERSED = Mistake("error-reversed", "The error has the opposite sign.")
ERROR_SQUARE_OF_SUM = Mistake(
    "error-square-of-sum", "The errors are added first, and then squared."
)
FACTOR_ONLY = Mistake("factor-only", "A factor is given, and not the quantity that it multiplies.")
FEATURES_SWAPPED = Mistake("features-swapped", "Two features are exchanged.")
FIRST_EXAMPLE_SKIPPED = Mistake("first-example-skipped", "The first example is skipped.")
FIRST_WEIGHT_SKIPPED = Mistake(
    "first-weight-skipped", "The first weight is skipped, as if it were the bias."
)
FITTED_ON_ALL = Mistake("fitted-on-all", "The held-out rows take part in the fit.")
FITTED_ON_TEST = Mistake("fitted-on-test", "The model is fitted to the held-out rows.")
HALF_KEPT = Mistake("half-kept", "The ½ of the cost J is kept where it does not belong.")
INDEX_FOR_VALUE = Mistake("index-for-value", "A position is used, where the value there is due.")
LAMBDA_DIRECTION = Mistake("lambda-direction", "A larger λ is taken to do what a smaller one does.")
LOG_BASE = Mistake("log-base", "The logarithm is not the natural one.")
MEAN_FOR_SUM = Mistake("mean-for-sum", "A mean is taken, where a sum is due.")
MEDIAN_FOR_MEAN = Mistake("median-for-mean", "The median is taken, where the mean is due.")
M_N_SWAPPED = Mistake(
    "m-n-swapped", "m, the number of examples, and n, the number of features, are swapped."
)
NOT_CENTRED = Mistake("not-centred", "The mean is not subtracted.")
NOT_SIMULTANEOUS = Mistake(
    "not-simultaneous", "An update uses parameters that have already changed."
)
NOT_SOLVED = Mistake("not-solved", "The system of equations is not solved.")
NO_2M = Mistake("no-2m", "A sum is not divided by 2m.")
NO_HALF = Mistake("no-half", "The ½ is missing.")
NO_M = Mistake("no-m", "A sum is not divided by the number of its terms.")
OFF_BY_ONE = Mistake("off-by-one", "A count or a position is off by one.")
ONES_MISSING = Mistake("ones-missing", "The column of ones is missing.")
ONE_LAMBDA = Mistake("one-lambda", "One value of λ is used, where several are given.")
ONE_STEP = Mistake("one-step", "Only one step is taken.")
OWN_STATISTICS = Mistake(
    "own-statistics", "The held-out rows are scaled with their own statistics."
)
PENALTY_ABSOLUTE = Mistake("penalty-absolute", "The penalty uses absolute values, as L1 does.")
PENALTY_IN_ERROR = Mistake("penalty-in-error", "The error includes the penalty.")
PENALTY_MISSING = Mistake("penalty-missing", "The penalty is missing.")
PENALTY_NO_M = Mistake("penalty-no-m", "The penalty is not divided by m.")
PENALTY_SUMMED = Mistake(
    "penalty-summed", "The penalty terms of all the weights are added together."
)
ROOT_TAKEN = Mistake("root-taken", "A root is taken, where the square is due.")
SUM_NOT_RESET = Mistake("sum-not-reset", "A running sum is not set back to 0.")
SUM_OVERWRITTEN = Mistake(
    "sum-overwritten", "Only the last term of a sum counts. Is `=` used for `+=`?"
)
TERM_MISSING = Mistake("term-missing", "A term is left out.")
THETA_SPLIT = Mistake("theta-split", "θ is split into w and b at the wrong place.")
THRESHOLD_HALF = Mistake("threshold-half", "The threshold has a ½ that does not belong there.")
THRESHOLD_IGNORED = Mistake(
    "threshold-ignored", "The decision is made at 0.5, whatever the threshold."
)
TIMES_FOR_DIVIDE = Mistake(
    "times-for-divide", "Something is multiplied, where it should be divided."
)
TIMES_FOR_POWER = Mistake("times-for-power", "`*` is used, where a power, `**`, is due.")
TRAINING_ERROR = Mistake("training-error", "The error is measured on the training rows.")
TRAINING_NOT_SCALED = Mistake("training-not-scaled", "The training rows stay in their raw units.")
TRANSPOSE_MISSING = Mistake("transpose-missing", "A transpose is missing.")
VARIANCE_FOR_DEVIATION = Mistake(
    "variance-for-deviation", "The variance is used, where the standard deviation is due."
)
WRONG_AXIS = Mistake("wrong-axis", "A sum or a mean runs along the wrong axis.")
WRONG_COUNT = Mistake("wrong-count", "A sum is divided by the size of another set of rows.")
WRONG_SIGN = Mistake("wrong-sign", "A sign is reversed.")
