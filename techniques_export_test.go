package sudoku

// StepsOf lets the tests outside the package call Technique.steps.
var StepsOf = Technique.steps
