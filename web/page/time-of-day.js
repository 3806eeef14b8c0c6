/** "08:30" gives 510. */
export const minuteOf = (time) => time.split(":").reduce((sum, part) => 60 * sum + Number(part), 0);

export const timeOf = (minute) =>
  [Math.floor(minute / 60), minute % 60].map((part) => String(part).padStart(2, "0")).join(":");
