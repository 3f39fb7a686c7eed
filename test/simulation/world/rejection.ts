/** GitHub's 422: the request does not fit the state that it met. */
export class Rejection extends Error {}
