/** WebContainers cannot do the job, through no fault of the project. The message completes "since …". */
export class ContainerLost extends Error {}
