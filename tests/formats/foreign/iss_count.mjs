// Counts the solutions of each ISS string on standard input, up to a limit.
// Usage: node iss_count.mjs ISS_CHECKOUT LIMIT. Answers with a JSON number or error a line.
import { createInterface } from 'node:readline';
import process from 'node:process';
import { pathToFileURL } from 'node:url';

const [checkout, limit] = process.argv.slice(2);
globalThis.self = globalThis;
globalThis.VERSION_PARAM = '';
const load = (path) => import(pathToFileURL(`${checkout}/js/${path}`));
const { SudokuParser } = await load('sudoku_parser.js');
const { SudokuBuilder } = await load('solver/sudoku_builder.js');
const { SudokuConstraintOptimizer } = await load('solver/optimizer.js');

// This shortcut takes every row to hold all the digits, and miscounts tiny grids where none does.
SudokuConstraintOptimizer.prototype._fillInSumGap = () => [];

function answer(text) {
  try {
    const constraint = SudokuBuilder.resolveConstraint(SudokuParser.parseString(text));
    return SudokuBuilder.build(constraint).countSolutions(Number(limit));
  } catch (error) {
    return String(error);
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(answer(line))}\n`);
}
