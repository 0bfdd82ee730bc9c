-- Runs the manual's lines, saved as manual.lua, on a device with only the format of each run. Prints the last
-- file that was loaded, and the picture.
local asked = require("asked")
require("manual")

function love.run()
  local formats, newImage, loaded = love.graphics.getImageFormats(), love.graphics.newImage
  love.graphics.newImage = function(file, settings)
    loaded = file
    return newImage(file, settings)
  end
  for _, format in ipairs(asked.formats) do
    love.graphics.getImageFormats = function() return {[format] = formats[format]} end
    love.load()
    local canvas = love.graphics.newCanvas(unpack(asked.size))
    canvas:renderTo(function()
      love.graphics.clear(love.math.colorFromBytes(unpack(asked.background)))
      for _, place in ipairs(asked.places) do drawFrame(unpack(place)) end
    end)
    print(loaded, love.data.encode("string", "base64", canvas:newImageData():encode("png")))
  end
  return function() return 0 end
end
