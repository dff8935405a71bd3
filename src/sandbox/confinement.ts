/** Set by the App's sandbox, in which the project's code is not trusted with the verdict. */
export interface Confinement {
  /** The Unix socket of an HTTP proxy that allows the registries too. */
  installSocket?: string;
  /** Likewise, with only the hosts that are allowed at all times. */
  networkSocket?: string;
}

export function readConfinement(): Confinement | undefined {
  const text = process.env.LOOKGATE_CONFINE;
  return text ? JSON.parse(text) : undefined;
}
