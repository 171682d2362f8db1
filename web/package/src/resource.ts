/** An object in the module's memory. Those that were made from it are freed before it is. */
import { AstarError } from "./error.js";
import type { Address } from "./module.js";

const dropped = new FinalizationRegistry<Resource>((resource) => resource.free());

export class Resource {
  readonly dependants = new Set<Resource>();

  constructor(
    private held: Address,
    private readonly destroy: (address: Address) => void,
    private readonly parent?: Resource,
  ) {
    parent?.dependants.add(this);
  }

  get address(): Address {
    if (this.held === 0) throw new AstarError("freed", "it was freed, or its grid was");
    return this.held;
  }

  /** Frees it once `owner` is collected, unless `disown` is called first. */
  ownedBy(owner: object): this {
    dropped.register(owner, this, this);
    return this;
  }

  disown(): void {
    dropped.unregister(this);
  }

  free(): void {
    if (this.held === 0) return;
    for (const dependant of this.dependants) dependant.free();
    this.destroy(this.held);
    this.held = 0;
    this.parent?.dependants.delete(this);
    this.disown();
  }
}
