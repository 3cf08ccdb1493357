/** WebContainers cannot do the job, through no fault of the project. The message completes "since …". */
export class ContainerLost extends Error {
  constructor(
    message: string,
    /** What was seen, or what to try. It is shown to the user, and never stored with a run. */
    readonly detail = '',
  ) {
    super(message);
  }
}
