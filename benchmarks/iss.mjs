// The Interactive Sudoku Solver as a contestant: `node iss.mjs ISS_CHECKOUT`.
// Like contestants.py, it reads the cases as JSON and prints each one's CPU seconds.
import process from 'node:process';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';

globalThis.self = globalThis;
globalThis.VERSION_PARAM = '';
const load = (path) => import(pathToFileURL(`${process.argv[2]}/js/${path}`));
const { SudokuParser } = await load('sudoku_parser.js');
const { SudokuBuilder } = await load('solver/sudoku_builder.js');

class OutOfTime extends Error {}

function secondsSince(start) {
  const used = process.cpuUsage(start);
  return (used.user + used.system) / 1e6;
}

function countSolutions(puzzle, start) {
  const rules = SudokuBuilder.resolveConstraint(SudokuParser.parseText(puzzle.iss));
  const solver = SudokuBuilder.build(rules)._internalSolver;
  const watchTheClock = () => {
    if (puzzle.limit && secondsSince(start) > puzzle.limit) throw new OutOfTime();
  };
  solver.setProgressCallback(watchTheClock, 10);
  solver.run({ maxSolutions: puzzle.count_to ?? 2 }, () => {});
  return solver.counters.solutions;
}

// The CPU seconds that a right answer took, or null for a time-out.
function timed(puzzle) {
  const start = process.cpuUsage();
  try {
    const count = countSolutions(puzzle, start);
    if (count !== (puzzle.solutions ?? count)) throw new Error(`wrong answer for ${puzzle.iss}`);
  } catch (error) {
    if (error instanceof OutOfTime) return null;
    throw error;
  }
  return secondsSince(start);
}

const [, warmUps, puzzles] = await json(process.stdin);
warmUps.forEach(timed);
process.stdout.write(`${JSON.stringify(puzzles.map(timed))}\n`);
