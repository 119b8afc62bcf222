import { InvalidArgumentError } from "commander";

function numberOption(expected: string, isValid: (text: string) => boolean): (text: string) => number {
  return (text) => {
    if (isValid(text)) return Number(text);
    throw new InvalidArgumentError(`Expected ${expected}.`);
  };
}

export const integer = numberOption("a whole number", (text) => /^-?\d+$/.test(text));
export const positiveInteger = numberOption("a whole number above zero", (text) => /^[1-9]\d*$/.test(text));
export const positiveNumber = numberOption("a number above 0", (text) => Number(text) > 0);
