import { cargoFilter } from "./cargo.js";
import { diagnosticsFilter, eslintFilter } from "./diagnostics.js";
import type { Filter } from "./filter.js";
import { gitDiffFilter, gitLogFilter, gitStatusFilter } from "./git.js";
import { goFilter } from "./go.js";
import {
  biomeFilter,
  coverageFilter,
  inspectorFilter,
  jestFilter,
  mochaFilter,
  nodeStackFilter,
  nodeTestFilter,
  npmFilter,
  vitestFilter,
} from "./javascript.js";
import { layoutFilter, repeatsFilter } from "./layout.js";
import { passingFilter } from "./passing.js";
import { pytestFilter } from "./pytest.js";
import { listingFilter, searchFilter } from "./search.js";

/** In the order they apply. One script can run several tools, so every filter that detects its tool has a turn. */
export const BUILT_IN_FILTERS: Filter[] = [
  vitestFilter,
  jestFilter,
  mochaFilter,
  nodeTestFilter,
  nodeStackFilter,
  biomeFilter,
  coverageFilter,
  inspectorFilter,
  npmFilter,
  pytestFilter,
  goFilter,
  cargoFilter,
  passingFilter,
  gitStatusFilter,
  diagnosticsFilter,
  eslintFilter,
  layoutFilter,
  repeatsFilter,
  gitLogFilter,
  gitDiffFilter,
  searchFilter,
  listingFilter,
];
