format: jb-book
root: book/intro
parts:
  - caption: Two classes
    numbered: 1
    chapters:
      - file: book/1-two-classes/01-margins
      - file: book/1-two-classes/02-dual
      - file: book/1-two-classes/03-kernels
      - file: book/1-two-classes/04-smo
      - file: book/1-two-classes/05-at-work
  - caption: One class
    numbered: 1
    chapters:
      - file: book/2-one-class/06-boundary
      - file: book/2-one-class/07-libsvm
      - file: book/2-one-class/08-lambda-nu
  - caption: The swarm
    numbered: 1
    chapters:
      - file: book/3-swarm/09-pso
      - file: book/3-swarm/10-convergence
  - caption: Calibration
    numbered: 1
    chapters:
      - file: book/4-calibration/11-calibrating
      - file: book/4-calibration/12-swarm-against-grid
  - caption: Practice
    numbered: 1
    chapters:
      - file: book/5-practice/13-fitness
      - file: book/5-practice/14-without-outliers
      - file: book/5-practice/15-many-widths
      - file: book/5-practice/16-fast
      - file: book/5-practice/17-your-data
  - caption: Reference
    chapters:
      - file: book/reference/notation
      - file: book/reference/sources
      - file: book/reference/teaching
      - file: book/reference/api
      - file: book/reference/commands
      - file: book/reference/model-format
      - file: book/reference/data
      - file: book/reference/detection
      - file: book/reference/monitoring
      - file: book/reference/benchmarks
      - file: book/reference/bibliography
