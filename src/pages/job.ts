import type { RequestFact } from '../browser/log.ts';

export interface HeadProof {
  isChanged(request: RequestFact): boolean;
  /** Its files name nothing that differs, so one width is mostly enough. */
  namesNoChange?: boolean;
}

export interface PageJob {
  route: string;
  head: string;
  /** The page's address on the base. Absent for a new page, and in a scan. */
  base?: string;
  /** The base's address is that of a page which may have become this one. */
  isMoved?: boolean;
  /** What a link or a redirect suggests as its old address, should the base not have `base`. */
  formerly?: string;
  /** It is known to load nothing that differs. */
  isUntouched?: boolean;
  /** The head alone can show that it loads nothing that differs. */
  headProof?: HeadProof;
  /** Somebody named it, so it must be checked. */
  isRequired?: boolean;
  /** The sides whose source has this route, where it is therefore no "not found" view. */
  declaredOn?: { head: boolean; base: boolean };
  /** A login form is what this page is for. */
  mayBeLogin?: boolean;
  /** A login form is a page to look at here, unless it takes the place of the base's page. */
  isFrontDoor?: boolean;
  /** It is visited without logging in. */
  isAnonymous?: boolean;
}
