format: jb-book
root: index
parts:
  - chapters:
      - file: chapters/00-before-you-start
  - caption: Part I. The lecture
    chapters:
      - file: chapters/01-overfitting
      - file: chapters/02-three-remedies
      - file: chapters/03-l2-cost
      - file: chapters/04-shrink-then-update
      - file: chapters/05-logistic
      - file: chapters/06-multiple-regression
      - file: chapters/07-vectorization
      - file: chapters/08-normal-equation
  - caption: Part II. Using it well
    chapters:
      - file: chapters/09-choosing-lambda
      - file: chapters/10-bias-variance
      - file: chapters/11-lasso
      - file: chapters/12-what-the-penalty-does
      - file: chapters/13-more-features-than-examples
  - caption: Part III. Real data
    chapters:
      - file: chapters/14-house-prices
      - file: chapters/15-materials-and-spectra
      - file: chapters/16-classifying-cells
      - file: chapters/17-your-own-data
      - file: chapters/18-diffusion-in-metals
  - caption: Part IV. What comes next
    chapters:
      - file: chapters/19-a-small-network
  - caption: Assignments
    chapters:
      - file: exercises/overfitting
      - file: exercises/regularized-linear
      - file: exercises/regularized-logistic
      - file: exercises/vectorization
      - file: exercises/normal-equation
      - file: exercises/choosing-lambda
      - file: exercises/bias-variance
      - file: exercises/lasso
      - file: exercises/capstone
      - file: exercises/diffusion
      - file: exercises/review
      - file: exercises/progress
  - caption: Reference
    chapters:
      - file: appendix/notation
      - file: appendix/formulas
      - file: appendix/glossary
      - file: appendix/api
      - file: appendix/teaching
      - file: appendix/data
      - file: appendix/references
      - file: appendix/acknowledgements
